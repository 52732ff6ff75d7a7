<?xml version="1.0"?>
<package format="3">
  <name>robots_description</name>
  <version>1.0.0</version>
  <description>A quadruped and an arm, as examples for daekit.</description>
  <license>MIT</license>
</package>
