"""The live camera: its page, its routes and the parts that other pages use."""
