"""Dropped third-person subjects. See docs/croatian.md."""

from coreframe_hr.zeros.labels import add_labelled_zeros
from coreframe_hr.zeros.resolver import ZeroResolver

__all__ = ["ZeroResolver", "add_labelled_zeros"]
