# An outside project, to which .ci/embed adds subprojects/rushlight.wrap.
project('game', 'c')

test('game', executable('game', 'game.c', dependencies: dependency('rushlight')))
test('own-stb', executable('own-stb', 'own_stb.c', dependencies: dependency('rushlight-io')))
