"""Products in bfloat16, which are four times as fast where the processor has them, and else far slower."""

from __future__ import annotations

import torch
from llvmlite.binding import get_host_cpu_features

_IS_NATIVE = bool(get_host_cpu_features().get("avx512bf16"))


def quick_products(is_wanted: bool = True) -> torch.autocast:
    return torch.autocast("cpu", torch.bfloat16, is_wanted and _IS_NATIVE)
