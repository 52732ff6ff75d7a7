<robot name="r">
<link name="a"><visual>
      <origin xyz="1e308 0 0.05" rpy="0 0 0"/>
      <geometry>
        <mesh filename="a_base.obj"/>
      </geometry>
      <material name="steel">
        <color rgba="0.35 0.38 0.42 1"/>
      </material><material name="steel">
        <color rgba="0.35 0.38 0.42 1"/>
      </material>
    </visual></link>
</robot>
