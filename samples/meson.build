if get_option('samples').disabled()
  subdir_done()
endif

test('shortest', executable('shortest', 'shortest.c', dependencies: rushlight_dep), suite: 'samples')

if import('fs').exists('gameplay/meson.build')
  subdir('gameplay')
endif
