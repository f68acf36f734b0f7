#!/bin/sh
# command.sh PROGRAM SCENE: `rushlight query`, as a script would use it.
set -u
program=$1 scene=$2

fail() {
    echo "$1" >&2
    exit 1
}

printed=$("$program" query "$scene" 0,40 -80,0 --time 3 1000,0 0.25,-1e3) || fail "it failed"
[ "$printed" = '{"x": 0, "y": 40, "colour": [153, 204, 51], "lights": [7, "torch"]}
{"x": -80, "y": 0, "colour": [0, 0, 51], "lights": []}
{"x": 1000, "y": 0, "colour": [255, 255, 255], "lights": [null]}
{"x": 0.25, "y": -1000, "colour": [0, 0, 51], "lights": []}' ] || fail "it printed: $printed"

for point in 5 "5," ,5 1,2,3 x,y nan,0 0,1e11; do
    printed=$("$program" query "$scene" 0,0 "$point" 2>&1)
    case $?:$printed in
    "2:rushlight: "*"'$point'"*) ;;
    *) fail "$point gave: $printed" ;;
    esac
done
