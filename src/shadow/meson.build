core_sources += files('builder.c', 'decal.c', 'horizon.c', 'lamp.c', 'neighbours.c', 'outline.c',
  'rays.c', 'shadows.c', 'wedge.c')
