"""The one client through which every model is called, and the privacy rule that it keeps."""
