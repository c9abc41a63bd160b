"""The one way to compile a loop."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])
OPTIONS: Any = {"cache": True, "nogil": True, "error_model": "numpy"}


def kernel(function: Function) -> Function:
    """Compile once for all processes, and let other threads run meanwhile."""
    return cast(Function, numba.njit(**OPTIONS)(function))


def bare_kernel(function: Function) -> Function:
    """A kernel that makes no array, and so need not count references to the many that it passes."""
    return cast(Function, numba.njit(**OPTIONS | {"_nrt": False})(function))


def inlined(function: Function) -> Function:
    """For a small function in a kernel's inner loop, where a call would cost more than its work."""
    return cast(Function, numba.njit(inline="always", error_model="numpy")(function))
