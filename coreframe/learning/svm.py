"""Support vector machines with the RBF kernel."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from coreframe.learning.arrays import Floats, has_both_classes, prior_log_odds

_KERNEL_CELLS = 100_000  # A block of the kernel matrix that stays in the processor's cache.


@dataclass(frozen=True, eq=False)
class SupportVectorMachine:
    """A weighted sum of Gaussians over standardised features. `score` gives the margin."""

    mean: Floats
    scale: Floats
    vectors: Floats
    coefficients: Floats
    gamma: float
    bias: float

    @classmethod
    def fit(
        cls,
        rows: Floats,
        labels: ArrayLike,
        *,
        c: float,
        gamma: float,
        landmarks: int | None = None,
        seed: int = 0,
    ) -> SupportVectorMachine:
        """Fit exactly or, with `landmarks`, on a Nyström approximation of that many vectors."""
        from sklearn.kernel_approximation import Nystroem
        from sklearn.preprocessing import StandardScaler
        from sklearn.svm import SVC, LinearSVC

        if not has_both_classes(labels):
            ones = np.ones(rows.shape[1])
            return cls(ones, ones, rows[:0], ones[:0], gamma, prior_log_odds(labels))
        scaler = StandardScaler()
        standard = scaler.fit_transform(rows.astype(np.float64))
        if landmarks is None:
            svm = SVC(C=c, gamma=gamma, cache_size=500).fit(standard, labels)
            vectors, coefficients = svm.support_vectors_, svm.dual_coef_[0]
        else:
            kernel = Nystroem(
                gamma=gamma, n_components=min(landmarks, len(rows)), random_state=seed
            )
            svm = LinearSVC(C=c, dual=False).fit(kernel.fit_transform(standard), labels)
            vectors, coefficients = kernel.components_, kernel.normalization_.T @ svm.coef_[0]
        distinct, copies = np.unique(vectors, axis=0, return_inverse=True)
        summed = np.bincount(copies.ravel(), coefficients).astype(np.float64)
        return cls(scaler.mean_, scaler.scale_, distinct, summed, gamma, float(svm.intercept_[0]))

    def score(self, rows: Floats) -> Floats:
        # With two more columns, one matrix product gives -gamma * |x - v|² for all x and v.
        points = (rows - self.mean) / self.scale
        left = np.column_stack([points, (points**2).sum(1), np.ones(len(points))])
        lengths = (self.vectors**2).sum(1)
        right = self.gamma * np.vstack([2 * self.vectors.T, -np.ones(len(lengths)), -lengths])
        # Single precision is several times faster, but large coefficients cancel each other.
        precision = np.float32 if np.abs(self.coefficients).max(initial=0) < 2000 else np.float64
        left, right = left.astype(precision), right.astype(precision)
        coefficients = self.coefficients.astype(precision)
        margins = np.empty(len(rows))
        step = _KERNEL_CELLS // (len(lengths) + 1) + 1
        for start in range(0, len(rows), step):
            block = left[start : start + step] @ right
            # Subnormal numbers would slow the sum down a hundredfold.
            np.exp(np.maximum(block, -50, out=block), out=block)
            margins[start : start + step] = block @ coefficients
        return margins + self.bias
