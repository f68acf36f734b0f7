rushlight_io_dep = disabler()
