core_sources += files('bin_lamps.c', 'cache.c', 'cells.c', 'cover.c', 'frame.c', 'gather_lamps.c',
  'gather_receivers.c', 'lamps.c', 'lightmap.c', 'outlines.c', 'output.c', 'overlay.c', 'paint.c',
  'recall.c', 'renderer.c', 'stages.c', 'texture.c', 'visibility.c')
