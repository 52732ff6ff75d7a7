<robot name="r">
<link name="a"><visual><geometry><mesh filename="a.obj" scale="1 2 1"/></geometry><material name="m"><color rgba="1 0 0 1"/></material></visual></link>
<link name="b"><collision><origin xyz="0 0 1" rpy="0 1 0"/><geometry><box size="1 2 3"/></geometry></collision>
<inertial><mass value="1"/><inertia ixx="1" ixy="0" ixz="0" iyy="1" iyz="0" izz="1"/></inertial></link>
<joint name="j" type="revolute"><parent link="a"/><child link="b"/><axis xyz="0 1 0"/><limit lower="-1" upper="1" effort="1" velocity="1"/></joint>
</robot>
