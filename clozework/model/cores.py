"""Each core runs a batch of its own, which wastes less than sharing out every small operation."""

import os
from concurrent.futures import ThreadPoolExecutor

CORES = min(8, os.cpu_count() or 1)
POOL = ThreadPoolExecutor(CORES, "cores")
