"""What Python sees of the kernels. All but `rollback` is compiled into affray.fastcore.core."""
