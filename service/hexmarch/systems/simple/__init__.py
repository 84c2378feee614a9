"""A plain way to travel for a new system to start from: points of movement a day, weather by table, and rations."""
