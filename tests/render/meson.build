frame_hashes = executable('frame-hashes', 'frame_hashes.c',
  dependencies: [random_scenes, rushlight_dep])
test('frame-hashes', frame_hashes, suite: 'render', timeout: 600)

test('frame-hashes-wide',
  executable('frame-hashes-wide', 'frame_hashes.c',
    dependencies: [wide_kernels, random_scenes, rushlight_dep]),
  args: '--no-threads', suite: 'wide', timeout: 600)

stage = declare_dependency(
  link_with: static_library('stage', 'stage.c', dependencies: test_support),
  dependencies: test_support)

render_tests = static_library('render-tests',
  'blends.c', 'buffers.c', 'cache.c', 'cones.c', 'extremes.c', 'kernels.c', 'lights.c', 'main.c', 'memory.c',
  'pitfalls.c', 'ray_scenes.c', 'rays.c', 'receivers.c', 'rescale.c', 'rooms.c', 'views.c',
  dependencies: stage)
test('render', executable('test-render', link_whole: render_tests, dependencies: stage),
  suite: 'render', timeout: 1200)
test('render-kernels-wide',
  executable('test-render-wide', link_whole: render_tests, dependencies: [wide_kernels, stage]),
  env: {'CK_RUN_CASE': 'kernels'}, suite: 'wide', timeout: 600)

wrap_threads = '-Wl,--wrap=pthread_create'
if cc.has_link_argument(wrap_threads)
  test('threads',
    executable('test-threads', 'threads.c', dependencies: stage, link_args: wrap_threads),
    suite: 'threads', timeout: 600)
endif

python = find_program('/usr/bin/python3', 'python3', required: false, disabler: true)
foreach folder : ['conformance', 'lighting-2d']
  test(folder, python, args: [files('conform.py'), rushlight_command, shared_material, folder],
    suite: 'conformance', timeout: 600)
endforeach
