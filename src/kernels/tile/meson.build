kernel_sources += files('bump.c', 'finish.c', 'glow.c', 'layers.c', 'shade.c', 'stretch.c',
  'survey.c')
