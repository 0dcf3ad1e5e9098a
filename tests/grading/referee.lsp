;;; clisp referee.lsp SOLUTION CASES exits with 42 if the solution gets every case right.

(defun referee (file cases)
  (let ((*standard-output* (make-broadcast-stream)) (*error-output* (make-broadcast-stream))
        (custom:*suppress-check-redefinition* t))
    (with-open-file (in file)
      (loop for form = (read in nil in) until (eq form in)
            do (ignore-errors (funcall (compile nil `(lambda () ,form))))))
    (with-open-file (in cases)
      (loop for (first tree alpha beta value leaves) = (read in nil)
            while tree
            always (let ((result (funcall (if (= first 0) 'maximin 'minimax) tree alpha beta)))
                     (and (= (length result) 2)
                          (= (min (max (first result) alpha) beta) value)
                          (= (second result) leaves)))))))
(compile 'referee)
(ext:quit (if (ignore-errors (apply #'referee ext:*args*)) 42 1))
