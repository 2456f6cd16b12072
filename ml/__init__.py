"""Reading, grouping and searching text. Knows nothing of UML or of users' files."""

import os

# onnxruntime reads this once, when it is imported. Its `disable_telemetry_events()` still leaves a device id and an
# uploader. Every import of it lies below this package.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
