core_sources += files('buffer.c', 'maths.c', 'memory.c', 'sort.c', 'status.c', 'threads.c',
  'version.c')
