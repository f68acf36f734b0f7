# The benchmarks move and time scenes as `rushlight bench` does.
frame_timing_dep = declare_dependency(
  sources: files('motion.c', 'timing.c'),
  include_directories: include_directories('.'),
  dependencies: [rushlight_dep, core_dependencies])

rushlight_command = executable('rushlight',
  'arguments.c', 'bench.c', 'command.c', 'diff.c', 'isas.c', 'main.c', 'query.c', 'render.c',
  'series.c', 'setup.c',
  dependencies: [rushlight_io_dep, frame_timing_dep],
  install: true)
