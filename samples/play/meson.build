sdl2 = dependency('sdl2', required: false, include_type: 'system', disabler: true)
test('play', executable('play', 'play.c', dependencies: [stage_dep, sdl2]),
  args: ['--frames', '5'], env: {'SDL_VIDEODRIVER': 'dummy'}, suite: 'samples', timeout: 120)
