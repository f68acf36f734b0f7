golden = executable('golden', 'golden.c',
  dependencies: [rushlight_io_dep, dependency('check', required: false, disabler: true)])
test('golden', golden, workdir: meson.current_source_dir(), suite: 'samples')
