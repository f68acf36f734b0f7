core_sources += files('builder.c', 'copy.c', 'decal.c', 'hard.c', 'horizon.c', 'lamp.c', 'neighbours.c',
  'outline.c', 'penetration.c', 'penumbra.c', 'rays.c', 'shadows.c', 'wedge.c')
