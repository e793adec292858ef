"""The enumerations of a battle's state. Its structs are in state.pxd."""
