from . import fruit as fruit
