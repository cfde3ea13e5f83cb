from bench.wifi import Wifi

__all__ = ["Wifi"]
