# A project of its own, on an installed daekit.
cmake_minimum_required(VERSION 3.16)
project(repaint CXX)

find_package(daekit 0.2 REQUIRED)

daekit_add_bindings(paint NAMESPACE acme PROFILE Paint SCHEMAS paint.xsd)
add_executable(repaint repaint.cpp)
target_link_libraries(repaint PRIVATE paint daekit::daekit)
