% A function of a path, which writes a file.
function of_path(source, target, key)
  A = imread(source);
  rand("state", key);
  imwrite(bitxor(A, uint8(randi([0 255], size(A)))), target);
end
