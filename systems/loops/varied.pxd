include "systems/loops/specialised.pxd"
