__all__ = ["prices", "NAME"]
NAME = "shop"
print("running", __name__, __package__)
