"""From a picture to the bytes that changed on the OLED."""
