layers += static_library('daekit-transforms', 'transform.cpp', kwargs: layer_options)
