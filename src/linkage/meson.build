# The linkage layer needs Eigen alone, and installs as a library of its own.
linkage_sources = files(
  'basics.cpp',
  'evaluate.cpp',
  'expression.cpp',
  'follower.cpp',
  'forward_kinematics.cpp',
  'freedoms.cpp',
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
  'solve.cpp',
  'statics.cpp',
  'summary.cpp',
  'sweep.cpp',
  'solver/descent.cpp',
  'solver/driver.cpp',
  'solver/elimination.cpp',
  'solver/mechanism.cpp',
  'solver/mechanism_builder.cpp',
  'solver/partition.cpp',
  'solver/piece_solver.cpp',
  'solver/singularity.cpp',
  'solver/sparse_ordering.cpp',
  'solver/sparse_system.cpp',
  'statics/descent_to_rest.cpp',
  'statics/equations.cpp',
  'statics/equilibrium_problem.cpp',
  'statics/groups.cpp',
  'statics/tangents.cpp',
)
linkage_lib = library('daekit-linkage', linkage_sources,
  include_directories: private_include, dependencies: eigen_dep, cpp_pch: '../pch/eigen.hpp',
  gnu_symbol_visibility: 'inlineshidden', version: meson.project_version(), install: install_libraries)
linkage_dep = declare_dependency(link_with: linkage_lib, include_directories: public_include,
  compile_args: eigen_alignment, dependencies: eigen_dep)

# Other layers may include the headers in internal/, and no others of this folder. The library above exports none of
# that, so each function there is either inline or defined here, for the other layers alone.
layers += static_library('daekit-linkage-internal',
  files('internal/axis_chain.cpp', 'internal/inertia.cpp', 'internal/triangulate.cpp', 'plane_sweep.cpp'),
  kwargs: layer_options)
