"""Foothill's C API from Python, on PyTorch tensors.

foothill = Library(Path("build/release/lib64"))
x = foothill.upload(torch.randn(3, 4).T)
out = foothill.upload(torch.empty(4, 3))
foothill.run("aclnnAdd", x, x, 1.0, out)
out.download()
"""

from foothill_py.binding import AclError
from foothill_py.library import Library
from foothill_py.memory import DeviceMemory, DeviceTensor

__all__ = ["AclError", "DeviceMemory", "DeviceTensor", "Library"]
