export const isMeshName = (name: string): boolean => /\.(stl|obj)$/i.test(name);
