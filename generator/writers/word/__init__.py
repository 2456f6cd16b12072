"""The model as a Word document. Importing `document` loads python-docx."""
