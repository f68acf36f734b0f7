if not cairo.found() or not pixman.found()
  subdir_done()
endif

executable('rushlight-fill',
  'cairo.c', 'main.c', 'measure.c', 'memory.c', 'rushlight.c', 'workload.c',
  blend2d.found() ? ['blend2d.c'] : [],
  c_args: blend2d.found() ? ['-DHAS_BLEND2D'] : [],
  build_rpath: blend2d_rpath,
  dependencies: [rushlight_dep, cairo, pixman, blend2d])
