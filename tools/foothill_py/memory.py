"""Device memory, and PyTorch tensors copied into it."""

import ctypes
import weakref

import torch

from foothill_py.binding import Binding


class DeviceMemory:
    """An aclrtMalloc block, freed with this object. `address` is None for a size of 0."""

    def __init__(self, api: Binding, size: int) -> None:
        address = ctypes.c_void_p()
        if size:
            policy = api.headers.enumerators("aclrtMemMallocPolicy")["ACL_MEM_MALLOC_HUGE_FIRST"]
            api.aclrtMalloc(ctypes.byref(address), size, policy)
            weakref.finalize(self, api.aclrtFree, address)
        self.address = address.value
        self.size = size


class DeviceTensor:
    """A copy of a tensor's whole storage, seen through the same shape, strides and offset."""

    def __init__(self, api: Binding, tensor: torch.Tensor) -> None:
        tensor = tensor.resolve_conj().resolve_neg()
        self._api = api
        self.dtype = tensor.dtype
        self.shape: tuple[int, ...] = tuple(tensor.shape)
        self.strides: tuple[int, ...] = tensor.stride()
        self.offset: int = tensor.storage_offset()
        storage = tensor.untyped_storage()
        self.memory = DeviceMemory(api, storage.nbytes())
        self._copy(self.memory.address, storage.data_ptr(), "ACL_MEMCPY_HOST_TO_DEVICE")

    def download(self) -> torch.Tensor:
        storage = torch.UntypedStorage(self.memory.size)
        self._copy(storage.data_ptr(), self.memory.address, "ACL_MEMCPY_DEVICE_TO_HOST")
        return torch.empty(0, dtype=self.dtype).set_(storage, self.offset, self.shape, self.strides)

    def _copy(self, to: int | None, source: int | None, kind: str) -> None:
        if size := self.memory.size:
            self._api.aclrtMemcpy(to, size, source, size, self._api.headers.enumerators("aclrtMemcpyKind")[kind])
