__pyx_capi__: dict[str, object]  # the C functions in the .pxd
NOISE_GROUPS: tuple[str, ...]
