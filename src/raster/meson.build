core_sources += files('alpha.c', 'blur.c', 'canvas.c', 'drawing.c', 'ellipse.c', 'gradient.c',
  'image.c', 'polygon.c', 'rect.c')
