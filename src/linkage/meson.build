# The linkage layer needs Eigen alone, and installs as a library of its own.
linkage_sources = files(
  'basics.cpp',
  'evaluate.cpp',
  'expression.cpp',
  'forward_kinematics.cpp',
  'joint.cpp',
  'mesh.cpp',
  'model.cpp',
  'model_couplings.cpp',
  'model_editing.cpp',
  'model_fittings.cpp',
  'motion.cpp',
  'names.cpp',
  'poses.cpp',
  'rotation.cpp',
  'summary.cpp',
)
linkage_lib = library('daekit-linkage', linkage_sources,
  include_directories: private_include, dependencies: eigen_dep, cpp_pch: '../pch/eigen.hpp',
  version: meson.project_version(), install: true)
linkage_dep = declare_dependency(link_with: linkage_lib, include_directories: public_include,
  dependencies: eigen_dep)
