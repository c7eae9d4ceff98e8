# The build generates this module from libwyl.h.
from typing import Any

ffi: Any
