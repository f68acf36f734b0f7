core_sources += files('halo.c', 'relief.c', 'shine.c')
