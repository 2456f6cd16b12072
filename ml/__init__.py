"""Reading, grouping and searching text. Knows nothing of UML or of users' files."""

import os

# onnxruntime reads this once, when it is imported. Its `disable_telemetry_events()` still leaves a device id and an
# uploader. Every import of it lies below this package.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
# Likewise for the one download that there is, of the encoder from which the shipped model is rebuilt.
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
