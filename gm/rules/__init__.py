"""What every game is made of. Nothing here touches a framework, a disk, a clock or chance."""
