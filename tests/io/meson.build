io_test_args = ['-D_XOPEN_SOURCE=700',
  '-DFIXTURES="@0@"'.format(meson.current_source_dir() / 'fixtures')]
io_test_dep = declare_dependency(sources: files('scratch.c'), compile_args: io_test_args,
  dependencies: [test_support, rushlight_io_dep, jansson, core_dependencies])

test('io', executable('test-io', 'main.c', 'colours.c', 'comparing.c', 'errors.c', 'frames.c',
  'images.c', 'loading.c', 'saving.c', 'writing.c', dependencies: io_test_dep), timeout: 300)

test('command', executable('test-command', 'command.c', dependencies: io_test_dep,
    c_args: '-DSANITIZED=@0@'.format((get_option('b_sanitize') != 'none').to_int())),
  args: rushlight_command, timeout: 300)

test('motion', executable('test-motion', 'motion.c', dependencies: [test_support, frame_timing_dep]))

round_trip = executable('test-round-trip', 'round_trip.c', 'frames.c', dependencies: io_test_dep)
foreach name, folder : {
  'samples': meson.project_source_root() / 'samples',
  'conformance': shared_material / 'conformance',
  'lighting-2d': shared_material / 'lighting-2d'}
  test('round-trip-' + name, round_trip, args: folder, timeout: 600)
endforeach

canvas_data = executable('test-canvas-data', 'canvas_data.c', dependencies: io_test_dep)
foreach name : ['colours', 'pngsuite']
  test(name, canvas_data, args: [name, shared_material / 'canvas'], suite: 'canvas')
endforeach

test('schema', find_program('/usr/bin/python3', 'python3', required: false, disabler: true),
  args: [files('check_schema.py'), meson.project_source_root()], timeout: 120)
