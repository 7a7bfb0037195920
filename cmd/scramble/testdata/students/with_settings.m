% A function of an array, text and settings.
function A = with_settings(A, secret, settings)
  rand("state", double(secret));
  for round = 1:settings.rounds
    A = bitxor(A(randperm(rows(A)), :, :), uint8(randi([0 255], size(A))));
  end
end
