"""From a photo to the colours of one face. Only this package imports OpenCV and Pillow."""
