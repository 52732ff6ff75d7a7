<?xml version="1.0"?>
<!-- A quadruped with a hip and a knee in each leg. Lengths are in metres. -->
<robot name="quadruped">
  <material name="steel"><color rgba="0.35 0.38 0.42 1"/></material>
  <material name="paint"><color rgba="0.95 0.65 0.1 1"/></material>

  <link name="trunk">
    <inertial>
      <origin xyz="0 0 0"/><mass value="8"/>
      <inertia ixx="0.0333" iyy="0.173" izz="0.193" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual>
      <geometry><mesh filename="package://robots_description/meshes/trunk.obj"/></geometry><material name="paint"/>
    </visual>
    <collision><geometry><mesh filename="package://robots_description/meshes/trunk.obj"/></geometry></collision>
  </link>

  <link name="fl_thigh">
    <inertial>
      <origin xyz="0 0 -0.09"/><mass value="0.6"/>
      <inertia ixx="0.00269" iyy="0.00277" izz="0.00017" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 -0.09"/><geometry><box size="0.05 0.03 0.23"/></geometry><material name="steel"/></visual>
    <collision><origin xyz="0 0 -0.09"/><geometry><box size="0.05 0.03 0.23"/></geometry></collision>
  </link>
  <joint name="fl_hip" type="revolute">
    <parent link="trunk"/><child link="fl_thigh"/><origin xyz="0.19 0.12 0"/><axis xyz="0 1 0"/>
    <limit lower="-1.5" upper="2.5" effort="25" velocity="15"/>
  </joint>
  <link name="fl_shank">
    <inertial>
      <origin xyz="0 0 -0.1"/><mass value="0.2"/>
      <inertia ixx="0.000673" iyy="0.000673" izz="1.33e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 -0.1"/><geometry><box size="0.02 0.02 0.2"/></geometry><material name="steel"/></visual>
    <collision><origin xyz="0 0 -0.1"/><geometry><box size="0.02 0.02 0.2"/></geometry></collision>
    <visual><origin xyz="0 0 -0.2"/><geometry><sphere radius="0.022"/></geometry><material name="paint"/></visual>
    <collision><origin xyz="0 0 -0.2"/><geometry><sphere radius="0.022"/></geometry></collision>
  </link>
  <joint name="fl_knee" type="revolute">
    <parent link="fl_thigh"/><child link="fl_shank"/><origin xyz="0 0 -0.2"/><axis xyz="0 1 0"/>
    <limit lower="-2.6" upper="0" effort="25" velocity="15"/>
  </joint>

  <link name="fr_thigh">
    <inertial>
      <origin xyz="0 0 -0.09"/><mass value="0.6"/>
      <inertia ixx="0.00269" iyy="0.00277" izz="0.00017" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 -0.09"/><geometry><box size="0.05 0.03 0.23"/></geometry><material name="steel"/></visual>
    <collision><origin xyz="0 0 -0.09"/><geometry><box size="0.05 0.03 0.23"/></geometry></collision>
  </link>
  <joint name="fr_hip" type="revolute">
    <parent link="trunk"/><child link="fr_thigh"/><origin xyz="0.19 -0.12 0"/><axis xyz="0 1 0"/>
    <limit lower="-1.5" upper="2.5" effort="25" velocity="15"/>
  </joint>
  <link name="fr_shank">
    <inertial>
      <origin xyz="0 0 -0.1"/><mass value="0.2"/>
      <inertia ixx="0.000673" iyy="0.000673" izz="1.33e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 -0.1"/><geometry><box size="0.02 0.02 0.2"/></geometry><material name="steel"/></visual>
    <collision><origin xyz="0 0 -0.1"/><geometry><box size="0.02 0.02 0.2"/></geometry></collision>
    <visual><origin xyz="0 0 -0.2"/><geometry><sphere radius="0.022"/></geometry><material name="paint"/></visual>
    <collision><origin xyz="0 0 -0.2"/><geometry><sphere radius="0.022"/></geometry></collision>
  </link>
  <joint name="fr_knee" type="revolute">
    <parent link="fr_thigh"/><child link="fr_shank"/><origin xyz="0 0 -0.2"/><axis xyz="0 1 0"/>
    <limit lower="-2.6" upper="0" effort="25" velocity="15"/>
  </joint>

  <link name="rl_thigh">
    <inertial>
      <origin xyz="0 0 -0.09"/><mass value="0.6"/>
      <inertia ixx="0.00269" iyy="0.00277" izz="0.00017" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 -0.09"/><geometry><box size="0.05 0.03 0.23"/></geometry><material name="steel"/></visual>
    <collision><origin xyz="0 0 -0.09"/><geometry><box size="0.05 0.03 0.23"/></geometry></collision>
  </link>
  <joint name="rl_hip" type="revolute">
    <parent link="trunk"/><child link="rl_thigh"/><origin xyz="-0.19 0.12 0"/><axis xyz="0 1 0"/>
    <limit lower="-1.5" upper="2.5" effort="25" velocity="15"/>
  </joint>
  <link name="rl_shank">
    <inertial>
      <origin xyz="0 0 -0.1"/><mass value="0.2"/>
      <inertia ixx="0.000673" iyy="0.000673" izz="1.33e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 -0.1"/><geometry><box size="0.02 0.02 0.2"/></geometry><material name="steel"/></visual>
    <collision><origin xyz="0 0 -0.1"/><geometry><box size="0.02 0.02 0.2"/></geometry></collision>
    <visual><origin xyz="0 0 -0.2"/><geometry><sphere radius="0.022"/></geometry><material name="paint"/></visual>
    <collision><origin xyz="0 0 -0.2"/><geometry><sphere radius="0.022"/></geometry></collision>
  </link>
  <joint name="rl_knee" type="revolute">
    <parent link="rl_thigh"/><child link="rl_shank"/><origin xyz="0 0 -0.2"/><axis xyz="0 1 0"/>
    <limit lower="-2.6" upper="0" effort="25" velocity="15"/>
  </joint>

  <link name="rr_thigh">
    <inertial>
      <origin xyz="0 0 -0.09"/><mass value="0.6"/>
      <inertia ixx="0.00269" iyy="0.00277" izz="0.00017" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 -0.09"/><geometry><box size="0.05 0.03 0.23"/></geometry><material name="steel"/></visual>
    <collision><origin xyz="0 0 -0.09"/><geometry><box size="0.05 0.03 0.23"/></geometry></collision>
  </link>
  <joint name="rr_hip" type="revolute">
    <parent link="trunk"/><child link="rr_thigh"/><origin xyz="-0.19 -0.12 0"/><axis xyz="0 1 0"/>
    <limit lower="-1.5" upper="2.5" effort="25" velocity="15"/>
  </joint>
  <link name="rr_shank">
    <inertial>
      <origin xyz="0 0 -0.1"/><mass value="0.2"/>
      <inertia ixx="0.000673" iyy="0.000673" izz="1.33e-05" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 -0.1"/><geometry><box size="0.02 0.02 0.2"/></geometry><material name="steel"/></visual>
    <collision><origin xyz="0 0 -0.1"/><geometry><box size="0.02 0.02 0.2"/></geometry></collision>
    <visual><origin xyz="0 0 -0.2"/><geometry><sphere radius="0.022"/></geometry><material name="paint"/></visual>
    <collision><origin xyz="0 0 -0.2"/><geometry><sphere radius="0.022"/></geometry></collision>
  </link>
  <joint name="rr_knee" type="revolute">
    <parent link="rr_thigh"/><child link="rr_shank"/><origin xyz="0 0 -0.2"/><axis xyz="0 1 0"/>
    <limit lower="-2.6" upper="0" effort="25" velocity="15"/>
  </joint>
</robot>
