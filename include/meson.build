public_include = include_directories('.')

# Whole, so that no list of headers can fall behind. io.h is installed with its library.
install_subdir('rushlight', install_dir: get_option('includedir'), exclude_files: 'io.h')
