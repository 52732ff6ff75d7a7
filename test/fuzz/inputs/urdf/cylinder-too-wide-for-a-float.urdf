<robot name="r">
<link name="a"><visual><origin xyz="0 0 0"/><origin xyz="0 0 0"/><geometry><cylinder radius="1e308" length="4"/></geometry><material name="m"><texture filename="paint.png"/></material></visual></link>
</robot>
