"""The effects. docs/architecture.md maps these folders, and says which may import which."""

import os

# The bots' matrices are small. NumPy's default of a thread for each core would only slow live tables.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
