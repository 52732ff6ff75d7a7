<?xml version="1.0"?>
<!-- An arm of four joints, with a gripper whose fingers slide. Lengths are in metres. -->
<robot name="arm">
  <material name="steel"><color rgba="0.35 0.38 0.42 1"/></material>
  <material name="paint"><color rgba="0.95 0.65 0.1 1"/></material>

  <link name="base">
    <inertial>
      <origin xyz="0 0 0.03"/><mass value="4"/>
      <inertia ixx="0.00973" iyy="0.00973" izz="0.0171" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.03"/><geometry><cylinder radius="0.09" length="0.06"/></geometry><material name="steel"/></visual>
    <collision><origin xyz="0 0 0.03"/><geometry><cylinder radius="0.09" length="0.06"/></geometry></collision>
  </link>

  <link name="turret">
    <inertial>
      <origin xyz="0 0 0.06"/><mass value="1.5"/>
      <inertia ixx="0.00281" iyy="0.00281" izz="0.00202" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.06"/><geometry><cylinder radius="0.05" length="0.12"/></geometry><material name="paint"/></visual>
    <collision><origin xyz="0 0 0.06"/><geometry><cylinder radius="0.05" length="0.12"/></geometry></collision>
  </link>
  <joint name="waist" type="revolute">
    <parent link="base"/><child link="turret"/><origin xyz="0 0 0.06"/><axis xyz="0 0 1"/>
    <limit lower="-3" upper="3" effort="40" velocity="2"/>
  </joint>

  <link name="upper_arm">
    <inertial>
      <origin xyz="0 0 0.15"/><mass value="1.2"/>
      <inertia ixx="0.0119" iyy="0.0118" izz="0.00061" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.15"/><geometry><box size="0.05 0.06 0.34"/></geometry><material name="steel"/></visual>
    <collision><origin xyz="0 0 0.15"/><geometry><box size="0.05 0.06 0.34"/></geometry></collision>
  </link>
  <joint name="shoulder" type="revolute">
    <parent link="turret"/><child link="upper_arm"/><origin xyz="0 0 0.1"/><axis xyz="0 1 0"/>
    <limit lower="-1.7" upper="1.7" effort="40" velocity="2"/>
  </joint>

  <link name="forearm">
    <inertial>
      <origin xyz="0 0 0.14"/><mass value="0.8"/>
      <inertia ixx="0.00699" iyy="0.00693" izz="0.000273" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.14"/><geometry><box size="0.04 0.05 0.32"/></geometry><material name="paint"/></visual>
    <collision><origin xyz="0 0 0.14"/><geometry><box size="0.04 0.05 0.32"/></geometry></collision>
  </link>
  <joint name="elbow" type="revolute">
    <parent link="upper_arm"/><child link="forearm"/><origin xyz="0 0 0.3"/><axis xyz="0 1 0"/>
    <limit lower="-2.5" upper="2.5" effort="25" velocity="2"/>
  </joint>

  <link name="hand">
    <inertial>
      <origin xyz="0 0 0.025"/><mass value="0.4"/>
      <inertia ixx="0.000487" iyy="0.000167" izz="0.000487" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0 0.025"/><geometry><box size="0.05 0.11 0.05"/></geometry><material name="steel"/></visual>
    <collision><origin xyz="0 0 0.025"/><geometry><box size="0.05 0.11 0.05"/></geometry></collision>
  </link>
  <joint name="wrist" type="revolute">
    <parent link="forearm"/><child link="hand"/><origin xyz="0 0 0.3"/><axis xyz="0 1 0"/>
    <limit lower="-2" upper="2" effort="10" velocity="3"/>
  </joint>

  <link name="left_finger">
    <inertial>
      <origin xyz="0 0.005 0.04"/><mass value="0.04"/>
      <inertia ixx="2.17e-05" iyy="2.34e-05" izz="2.42e-06" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 0.005 0.04"/><geometry><box size="0.025 0.01 0.08"/></geometry><material name="paint"/></visual>
    <collision><origin xyz="0 0.005 0.04"/><geometry><box size="0.025 0.01 0.08"/></geometry></collision>
  </link>
  <joint name="grip" type="prismatic">
    <parent link="hand"/><child link="left_finger"/><origin xyz="0 0 0.05"/><axis xyz="0 1 0"/>
    <limit lower="0" upper="0.04" effort="40" velocity="0.1"/>
  </joint>

  <link name="right_finger">
    <inertial>
      <origin xyz="0 -0.005 0.04"/><mass value="0.04"/>
      <inertia ixx="2.17e-05" iyy="2.34e-05" izz="2.42e-06" ixy="0" ixz="0" iyz="0"/>
    </inertial>
    <visual><origin xyz="0 -0.005 0.04"/><geometry><box size="0.025 0.01 0.08"/></geometry><material name="paint"/></visual>
    <collision><origin xyz="0 -0.005 0.04"/><geometry><box size="0.025 0.01 0.08"/></geometry></collision>
  </link>
  <joint name="grip_right" type="prismatic">
    <parent link="hand"/><child link="right_finger"/><origin xyz="0 0 0.05"/><axis xyz="0 -1 0"/>
    <limit lower="0" upper="0.04" effort="40" velocity="0.1"/>
    <mimic joint="grip"/>
  </joint>
</robot>
