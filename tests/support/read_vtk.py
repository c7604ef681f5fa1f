"""Prints, as JSON, what VTK's own readers find in the last frame of a series."""
import json, os, sys
from xml.etree import ElementTree

from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLImageDataReader, vtkXMLPolyDataReader

entries = ElementTree.parse(sys.argv[1]).findall("Collection/DataSet")
found = {"times": sorted({float(entry.get("timestep")) for entry in entries})}
for entry in entries:
    is_grid = entry.get("file").endswith(".vti")
    reader = vtkXMLImageDataReader() if is_grid else vtkXMLPolyDataReader()
    reader.SetFileName(os.path.join(os.path.dirname(sys.argv[1]), entry.get("file")))
    reader.Update()
    data = reader.GetOutput()
    arrays = data.GetCellData() if is_grid else data.GetPointData()
    part = found[entry.get("name")] = {"bounds": data.GetBounds(), "cells": data.GetNumberOfCells()}
    for k in range(arrays.GetNumberOfArrays()):
        part[arrays.GetArrayName(k)] = vtk_to_numpy(arrays.GetArray(k)).tolist()
    if not is_grid:
        part["points"] = [data.GetPoint(k) for k in range(data.GetNumberOfPoints())]
print(json.dumps(found))
