if get_option('samples').disabled()
  subdir_done()
endif

test('shortest', executable('shortest', 'shortest.c', dependencies: rushlight_dep), suite: 'samples')

scenes_folder = meson.current_source_dir() / 'scenes'
subdir('games')
subdir('play')
subdir('golden')
if import('fs').exists('gameplay/meson.build')
  subdir('gameplay')
endif
